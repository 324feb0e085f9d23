import { isFolder, isSymbol, lineage, nameOf } from "../data/ids";
import { pulse } from "../data/live";
import { addressOf } from "../data/view";
import { Icon } from "../ui/Icon";

export const scopesAbove = (scope: string) => lineage(scope).filter((id) => id === scope || !id.endsWith("*"));

function labelOf(id: string): string | undefined {
  if (isSymbol(id)) return nameOf(id).split(".").pop();
  return id.endsWith("*") ? "loose files" : id ? nameOf(id) : pulse.value.data?.name;
}

export function Crumbs({ scope }: { scope: string }) {
  return (
    <nav class="crumbs" aria-label="Place">
      {scopesAbove(scope).map((id) => (
        <>
          {id && <Icon name="into" />}
          <a
            href={addressOf({ in: id, at: isFolder(id) ? "" : id, parts: "" })}
            aria-current={id === scope ? "location" : undefined}
          >
            {labelOf(id)}
          </a>
        </>
      ))}
    </nav>
  );
}
