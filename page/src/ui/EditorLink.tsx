import { pulse } from "../data/live";
import { EDITORS, editor } from "../data/preferences";

/** An export does not know where the files are. */
export function EditorLink({ path, line }: { path: string; line: number }) {
  const root = pulse.value.data?.root;
  if (!root) return null;
  return (
    <span class="split">
      <a class="button" href={EDITORS[editor.value]?.(`${root}/${path}`, line)}>
        Open in {editor.value}
      </a>
      <select
        aria-label="Editor"
        title="Choose an editor"
        value={editor.value}
        onChange={(event) => (editor.value = event.currentTarget.value)}
      >
        {Object.keys(EDITORS).map((name) => (
          <option>{name}</option>
        ))}
      </select>
    </span>
  );
}
