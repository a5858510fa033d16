import { ignoreSecondClick } from "../prediction/outcome";
import type { PreviewMessage, PreviewOption, PreviewScene } from "../protocol";
import { keepFocusFrom } from "../shell";

interface Props {
  preview: PreviewScene;
  send: (message: PreviewMessage) => unknown;
}

/** A class list or a form as it was read, for the teacher to confirm or put right. */
export function Preview({ preview, send }: Props) {
  const { key, words, columns } = preview;
  const tell = (action: PreviewMessage["action"], value: string | number = "", on = true) =>
    send({ type: "preview", key, action, value: String(value), on });
  const isRead = columns.map((column) => column.hasNames || column.hasAnswers);

  function menu(action: "sheet" | "heading" | "join", label: string, options: PreviewOption[]) {
    if (options.length < 2) return null;
    return (
      <label>
        {label}
        <select
          value={options.find((option) => option.isChosen)?.value}
          onChange={(event) => tell(action, event.currentTarget.value)}
        >
          {options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
      </label>
    );
  }

  function toggle(action: "names" | "answers", at: number, heading: string, isOn: boolean) {
    return (
      <button
        type="button"
        aria-label={`${words[action]}: ${heading || at + 1}`}
        aria-pressed={isOn}
        onClick={() => tell(action, at, !isOn)}
      >
        {words[action]}
      </button>
    );
  }

  function finish(event: Event, action: "use" | "leave") {
    keepFocusFrom(event);
    tell(action);
  }

  return (
    <section class="tw-preview" aria-label={preview.title} onClickCapture={ignoreSecondClick}>
      <p>
        <b>{words.check}</b> <span class="tw-muted">{preview.title}</span>
      </p>
      {preview.doubt && <p class="tw-notice">{preview.doubt}</p>}
      <div class="tw-preview-row">
        {menu("sheet", words.sheet, preview.sheets)}
        {menu("heading", words.headings, preview.headings)}
        {menu("join", words.join, preview.joins)}
      </div>
      <div class="tw-preview-cells">
        <table>
          <thead>
            <tr>
              <th>{words.row}</th>
              <th>{words.reads_as}</th>
              {columns.map(({ at, heading, hasNames, hasAnswers }) => (
                <th key={at}>
                  <div>{heading}</div>
                  {toggle("names", at, heading, hasNames)}
                  {hasAnswers !== null && toggle("answers", at, heading, hasAnswers)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {preview.rows.map((row) => (
              <tr key={row.number} class={row.counts ? "" : "tw-preview-off"}>
                <td>
                  <label>
                    <input
                      type="checkbox"
                      aria-label={`${words.row} ${row.number}`}
                      checked={row.counts}
                      onChange={() => tell("row", row.number, !row.counts)}
                    />
                    {row.number}
                  </label>
                </td>
                <th scope="row">{row.readsAs}</th>
                {row.cells.map((cell, index) => (
                  <td key={index} class={isRead[index] ? "" : "tw-muted"}>
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {preview.moreRows && <p class="tw-muted">{preview.moreRows}</p>}
      <div class="tw-preview-row">
        <button
          type="button"
          class="tw-primary"
          disabled={!preview.canUse}
          onClick={(event) => finish(event, "use")}
        >
          {preview.use}
        </button>
        <button type="button" onClick={(event) => finish(event, "leave")}>
          {words.leave}
        </button>
      </div>
    </section>
  );
}
