import { paint } from "../nodes";
import type { PlayerCard } from "../protocol";

const PLACE_VALUES = ["1000", "100", "10", "1"];
const SHORT_NAME = 14;

const hasLongNames = (players: PlayerCard[]) => players.some(({ name }) => name.length > SHORT_NAME);

/** Whether the cards take more than one row. */
export const isCrowded = (players: PlayerCard[]) => players.length > (hasLongNames(players) ? 1 : 2);

export function Players({ players }: { players: PlayerCard[] }) {
  return (
    <ul class="tw-players" data-has-long-names={hasLongNames(players)}>
      {players.map((player) => (
        <li key={player.name} aria-current={player.active}>
          <span class="tw-spoken">{player.label}</span>
          <span class="tw-player" aria-hidden="true">
            {paint(player.icon)}
            <b>{player.name}</b>
            <span class="tw-columns">
              {player.columns.map((chip, column) => (
                <span key={PLACE_VALUES[column]} class="tw-column">
                  {chip ? paint(chip) : PLACE_VALUES[column]}
                </span>
              ))}
            </span>
            {player.tally && <small title={player.tally}>{player.tally}</small>}
          </span>
        </li>
      ))}
    </ul>
  );
}
