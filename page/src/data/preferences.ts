import { signal, type Signal } from "@preact/signals";

/** A choice that the browser remembers, where it is allowed to. */
function remembered(name: string, usual: string): Signal<string> {
  const choice = signal(usual);
  try {
    choice.value = localStorage.getItem(`graphkeep-${name}`) ?? usual;
    choice.subscribe((value) => localStorage.setItem(`graphkeep-${name}`, value));
  } catch {
    // It then lasts until the page is closed.
  }
  return choice;
}

/** Empty for the system's. */
export const theme = remembered("theme", "");
theme.subscribe((value) => (document.documentElement.dataset.theme = value));

const systemDark = matchMedia("(prefers-color-scheme: dark)");
const isSystemDark = signal(systemDark.matches);
systemDark.addEventListener("change", () => (isSystemDark.value = systemDark.matches));
export const isDark = () => (theme.value ? theme.value === "dark" : isSystemDark.value);

const byScheme = (scheme: string) => (file: string, line: number) =>
  `${scheme}://file/${file.replace(/^\//, "").split("/").map(encodeURIComponent).join("/").replace("%3A/", ":/")}:${line}`;

export const EDITORS: Record<string, (file: string, line: number) => string> = {
  "VS Code": byScheme("vscode"),
  Cursor: byScheme("cursor"),
  Zed: byScheme("zed"),
  IntelliJ: (file, line) => `idea://open?file=${encodeURIComponent(file)}&line=${line}`,
  PyCharm: (file, line) => `pycharm://open?file=${encodeURIComponent(file)}&line=${line}`,
};

export const editor = remembered("editor", "VS Code");
