import type { DesignComparison } from "../protocol";

export function Comparison({ comparison }: { comparison: DesignComparison }) {
  const { title, heading, rows, notes } = comparison;
  return (
    <>
      <p>
        <b>{title}</b>
      </p>
      <table>
        <thead>
          <tr>
            {heading.map((words) => (
              <th key={words} scope="col">
                {words}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([figure, ...cells]) => (
            <tr key={figure}>
              <th scope="row">{figure}</th>
              {cells.map((cell, column) => (
                <td key={heading[column + 1]}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="tw-muted">{notes.join(" ")}</p>
    </>
  );
}
