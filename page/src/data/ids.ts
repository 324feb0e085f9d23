/** An id is a folder (`shop/`), a folder's own files (`shop/*`), a file, or a symbol (`shop/cart.py::Cart.total`). */

export const pathOf = (id: string) => id.split("::")[0] ?? "";
export const isSymbol = (id: string) => id.includes("::");
export const isFolder = (id: string) => !isSymbol(id) && /(^|\/)\*?$/.test(id);
export const folderOf = (id: string) => pathOf(id).replace(/[^/]*$/, "");

export function nameOf(id: string): string {
  if (isSymbol(id)) return id.slice(id.indexOf("::") + 2);
  return (isFolder(id) ? id.replace(/\/?\*?$/, "") : id).split("/").pop() ?? "";
}

/** The id and all that hold it, from the root inwards. */
export function lineage(id: string): string[] {
  const path = pathOf(id);
  const found = ["", ...[...path.matchAll(/\//g)].map((slash) => path.slice(0, slash.index + 1))];
  if (!isFolder(path)) found.push(`${folderOf(path)}*`, path);
  const dots = [...id.matchAll(/\./g)].filter((dot) => dot.index > path.length);
  return [...new Set([...found, ...dots.map((dot) => id.slice(0, dot.index)), id])];
}

/** Finds the one of some parts that holds an id. */
export function holderAmong(parts: { id: string }[]): (id: string) => string | undefined {
  const ids = new Set(parts.map((part) => part.id));
  return (id) => lineage(id).findLast((above) => ids.has(above));
}

/** The innermost folder or file that holds them all and is none of them. */
export function commonScope(ids: string[]): string {
  const [first = [], ...rest] = ids.map((id) => lineage(id).slice(0, -1));
  return first.findLast((above) => !isSymbol(above) && rest.every((other) => other.includes(above))) ?? "";
}
