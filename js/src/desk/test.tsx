import type { DeskHome } from "../protocol";

/** `problems` is empty for the usual length. */
export interface Test {
  topics: string[];
  problems: string;
  paper: string;
}

export const testKey = ({ topics, problems, paper }: Test) => `test:${topics.join()}:${problems}:${paper}`;

const upTo = (most: number) => Array.from({ length: most }, (_, at) => <option key={at}>{at + 1}</option>);

export function TestChoices({
  home,
  test,
  change,
}: {
  home: DeskHome;
  test: Test;
  change(test: Test): void;
}) {
  const { words } = home;
  function tick(topic: string, isOn: boolean) {
    const others = test.topics.filter((each) => each !== topic);
    change({ ...test, topics: isOn ? [...others, topic] : others });
  }
  return (
    <fieldset class="tw-test">
      <legend>{words.which_topics}</legend>
      <div class="tw-topics">
        {home.topics.map(({ value, label }) => (
          <label key={value}>
            <input
              type="checkbox"
              checked={test.topics.includes(value)}
              onChange={(event) => tick(value, event.currentTarget.checked)}
            />
            {label}
          </label>
        ))}
      </div>
      <div>
        <label>
          {words.problems}
          <select
            value={test.problems}
            onChange={(event) => change({ ...test, problems: event.currentTarget.value })}
          >
            <option value="">{words.usual_length}</option>
            {upTo(home.mostProblems)}
          </select>
        </label>
        <label>
          {words.paper}
          <select
            value={test.paper}
            onChange={(event) => change({ ...test, paper: event.currentTarget.value })}
          >
            {upTo(home.mostPapers)}
          </select>
        </label>
      </div>
    </fieldset>
  );
}
