/** A step of a JSON Patch (RFC 6902), of the kinds that the server sends. */
export interface Change {
  op: "add" | "replace" | "remove";
  path: string;
  value?: unknown;
}

/** Leaves `document` as it is. What did not change keeps its identity, and need not be redrawn. */
export function patched<T>(document: T, changes: Change[]): T {
  return changes.reduce((result, change) => {
    const keys = change.path.split("/").slice(1);
    const path = keys.map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
    return changed(result, path, change) as T;
  }, document);
}

function changed(node: unknown, [key, ...rest]: string[], change: Change): unknown {
  if (key === undefined) return change.value;
  const op = rest.length > 0 ? "replace" : change.op;
  if (Array.isArray(node)) {
    const index = key === "-" ? node.length : Number(key);
    if (op === "remove") return node.toSpliced(index, 1);
    return node.toSpliced(index, op === "add" ? 0 : 1, changed(node[index], rest, change));
  }
  const object = node as Record<string, unknown>;
  if (op !== "remove") return { ...object, [key]: changed(object[key], rest, change) };
  const { [key]: _, ...others } = object;
  return others;
}
