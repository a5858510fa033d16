import type { MarksRow } from "../protocol";
import type { Props } from "./props";

// A class of this size, on a lesson this short, stands in two halves to fit a projector.
const MOST_ROWS_IN_A_HALF = 22;
const MOST_COLUMNS_IN_HALVES = 12;

export function Grid({ scene, send }: Props) {
  const { rows, columns } = scene;
  const half = Math.ceil(rows.length / 2);
  const isHalved =
    rows.length > MOST_ROWS_IN_A_HALF &&
    half <= MOST_ROWS_IN_A_HALF &&
    columns.length <= MOST_COLUMNS_IN_HALVES;
  return (
    <div class="tw-marks-grid" data-halved={isHalved}>
      {isHalved && <Table scene={scene} send={send} rows={rows.slice(0, half)} hasTotals={false} />}
      <Table scene={scene} send={send} rows={isHalved ? rows.slice(half) : rows} hasTotals />
    </div>
  );
}

function Table({ scene, send, rows, hasTotals }: Props & { rows: MarksRow[]; hasTotals: boolean }) {
  const { columns, detail, legend, words } = scene;
  const isChosen = (kind: string, id: string) => detail?.kind === kind && detail.id === id;
  const chosenColumn = columns.findIndex((column) => isChosen("question", column.id));
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">{words.student}</th>
          {columns.map(({ id, number, question }) => (
            <th key={id} scope="col">
              <button
                type="button"
                title={question}
                aria-label={`${number}. ${question}`}
                aria-pressed={isChosen("question", id)}
                onClick={() => send({ type: "choose", kind: "question", which: id })}
              >
                {number}
              </button>
            </th>
          ))}
          <th scope="col">{words.total}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, marks, right, isStray }) => (
          <tr key={name}>
            <th scope="row" data-stray={isStray}>
              <button
                type="button"
                title={name}
                aria-pressed={isChosen("student", name)}
                onClick={() => send({ type: "choose", kind: "student", which: name })}
              >
                {name}
              </button>
            </th>
            {marks.map((mark, index) => (
              <td
                key={index}
                class={index === chosenColumn ? "tw-marks-chosen" : undefined}
                data-mark={mark}
                aria-label={legend[mark]}
              />
            ))}
            <td>{right}</td>
          </tr>
        ))}
      </tbody>
      {hasTotals && (
        <tfoot>
          <tr>
            <th scope="row">{words.whole_class}</th>
            {columns.map(({ id, right }) => (
              <td key={id}>{right}</td>
            ))}
            <td />
          </tr>
        </tfoot>
      )}
    </table>
  );
}

export function Legend({ scene }: Pick<Props, "scene">) {
  return (
    <ul class="tw-marks-legend">
      {Object.entries(scene.legend).map(([mark, meaning]) => (
        <li key={mark}>
          <i data-mark={mark} aria-hidden="true" /> {meaning}
        </li>
      ))}
    </ul>
  );
}
