import type { MarksRow } from "../protocol";
import type { Props } from "./props";

// A class of this size, on a lesson this short, stands in two halves to fit a projector.
const MOST_ROWS_IN_A_HALF = 22;
const MOST_COLUMNS_IN_HALVES = 12;
const MOST_LESSONS_IN_HALVES = 2;

export function Grid({ scene, send }: Props) {
  const { rows, columns } = scene;
  const half = Math.ceil(rows.length / 2);
  const isHalved =
    rows.length > MOST_ROWS_IN_A_HALF &&
    half <= MOST_ROWS_IN_A_HALF &&
    columns.length <= (scene.lesson === null ? MOST_LESSONS_IN_HALVES : MOST_COLUMNS_IN_HALVES);
  return (
    <div class="tw-marks-grid" data-halved={isHalved} data-term={scene.lesson === null}>
      {isHalved && <Table scene={scene} send={send} rows={rows.slice(0, half)} hasTotals={false} />}
      <Table scene={scene} send={send} rows={isHalved ? rows.slice(half) : rows} hasTotals />
    </div>
  );
}

function Table({ scene, send, rows, hasTotals }: Props & { rows: MarksRow[]; hasTotals: boolean }) {
  const { columns, detail, legend, words } = scene;
  const isChosen = (kind: string, id: string) => detail?.kind === kind && detail.id === id;
  const chosenColumn = columns.findIndex((column) => isChosen("question", column.id));
  const isTerm = scene.lesson === null;
  const hasForecasts = scene.rows.some((row) => row.forecast);
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">{words.student}</th>
          {columns.map(({ id, number, question, counts }) => (
            <th key={id} scope="col" data-counts={counts}>
              <button
                type="button"
                title={question}
                aria-label={isTerm ? question : `${number}. ${question}`}
                aria-pressed={isTerm ? undefined : isChosen("question", id)}
                onClick={() =>
                  send(
                    isTerm ? { type: "lesson", title: id } : { type: "choose", kind: "question", which: id },
                  )
                }
              >
                <span>{number}</span>
              </button>
            </th>
          ))}
          {hasForecasts && <th scope="col">{words.forecasts}</th>}
          <th scope="col">{words.total}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, short, marks, texts, changed, right, forecast, isStray, isBehind }) => (
          <tr key={name}>
            <th scope="row" data-stray={isStray}>
              <button
                type="button"
                title={name}
                aria-pressed={isChosen("student", name)}
                onClick={() => send({ type: "choose", kind: "student", which: name })}
              >
                {short}
              </button>
            </th>
            {marks.map((mark, index) => (
              <td
                key={index}
                class={index === chosenColumn ? "tw-marks-chosen" : undefined}
                data-mark={mark}
                data-counts={columns[index]?.counts}
                data-changed={changed.includes(index)}
                aria-label={texts[index] ? undefined : legend[mark]}
              >
                {texts[index] && (
                  <button
                    type="button"
                    tabIndex={-1}
                    onClick={() => send({ type: "lesson", title: columns[index]?.id ?? null, student: name })}
                  >
                    {texts[index]}
                  </button>
                )}
              </td>
            ))}
            {hasForecasts && <td>{forecast}</td>}
            <td data-behind={isBehind} title={isBehind ? words.behind : undefined}>
              {right}
            </td>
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
            {hasForecasts && <td />}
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
      {Object.entries(scene.legend)
        .filter(([mark]) => scene.rows.some((row) => row.marks.includes(mark)))
        .map(([mark, meaning]) => (
          <li key={mark}>
            <i data-mark={mark} aria-hidden="true" /> {meaning}
          </li>
        ))}
      {scene.columns.some((column) => !column.counts) && (
        <li>
          <i data-mark="right" data-counts="false" aria-hidden="true" /> {scene.words.uncounted}
        </li>
      )}
      {scene.rows.some((row) => row.changed.length) && (
        <li>
          <i data-mark="right" data-changed="true" aria-hidden="true" /> {scene.words.changed}
        </li>
      )}
      {scene.rows.some((row) => row.isBehind) && (
        <li>
          <i data-behind="true" aria-hidden="true" /> {scene.words.behind}
        </li>
      )}
    </ul>
  );
}
