type Node = { type: string; value?: string; url?: string; children?: Node[] };

const WIKILINK = /(\[\[[^[\]\n]{1,400}\]\])/;

function toNodes(text: string): Node[] {
  return text.split(WIKILINK).map((part, at): Node => {
    const [, target = "", label] = /^\[\[([^|#]*)[^|]*(?:\|(.*))?\]\]$/.exec(part) ?? [];
    if (at % 2 === 0) return { type: "text", value: part };
    return { type: "link", url: target.trim(), children: [{ type: "text", value: label ?? part }] };
  });
}

function visit(node: Node): void {
  if (node.type === "link") return;
  for (const child of node.children ?? []) visit(child);
  node.children = node.children?.flatMap((child) => (child.type === "text" ? toNodes(child.value ?? "") : [child]));
}

/** A remark plugin that turns `[[name]]` into a link to `name`. */
export function remarkWikilinks(): (tree: Node) => void {
  return visit;
}
