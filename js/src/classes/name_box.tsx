import { useState } from "preact/hooks";
import { keepFocusFrom } from "../shell";

interface NameProps {
  label: string;
  button: string;
  name?: string;
  longest?: number;
  onName: (name: string) => Promise<boolean>;
}

export function NameBox({ label, button, name = "", longest, onName }: NameProps) {
  const [typed, setTyped] = useState(name);

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    if (!typed.trim()) return;
    keepFocusFrom(event);
    if (await onName(typed)) setTyped(name);
  }

  return (
    <form class="tw-class-row" onSubmit={submit}>
      <input
        type="text"
        aria-label={label}
        placeholder={label}
        autocomplete="off"
        maxLength={longest}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <button type="submit">{button}</button>
    </form>
  );
}
