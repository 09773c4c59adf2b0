import { Graph, layout } from "@dagrejs/dagre";
import { groupBy } from "../../lint/routing/cold-path.ts";
import { count, type RoutedDoc } from "../report.ts";
import { html, type Markup } from "./html.ts";

/** Docs that are drawn as one box. */
export interface Cluster {
  id: string;
  label: string;
  state: RoutedDoc["state"];
  docs: RoutedDoc[];
  broken: number;
}

const MAX_BOXES = 36;
const MAX_LABEL = 29;
const BOX = { width: 250, height: 46 };

function labelAt(depth: number, { path }: RoutedDoc): string {
  const parts = path.split("/");
  return parts.length > Math.max(depth, 1) ? `${parts.slice(0, depth).join("/") || "other folders"}/` : path;
}

/** Folds docs into ever higher folders, until the graph can be taken in at a glance. */
export function clustersOf(docs: RoutedDoc[]): Cluster[] {
  const groupsAt = (depth: number) => groupBy(docs, (doc) => [`${doc.state} ${labelAt(depth, doc)}`]);
  const byFolder = groupBy(docs, (doc) => [`${doc.state} ${labelAt(doc.path.split("/").length - 1, doc)}`]);
  const choices = [groupsAt(Number.POSITIVE_INFINITY), byFolder, ...[3, 2, 1].map(groupsAt)];
  const groups = choices.find(({ size }) => size <= MAX_BOXES) ?? groupsAt(0);
  return [...groups].map(([key, members], at) => {
    const [first] = members as [RoutedDoc];
    const label = members.length === 1 ? first.path : key.slice(first.state.length + 1);
    const broken = members.reduce((sum, doc) => sum + doc.broken.length, 0);
    return { id: `docs-${at}`, label, state: first.state, docs: members, broken };
  });
}

export function caption({ state, docs, broken }: Cluster): string {
  const parts = [
    state === "hot" ? "hot path" : state,
    docs.length > 1 && count(docs.length, "doc"),
    broken && `${broken} broken`,
  ];
  return parts.filter(Boolean).join(" · ");
}

function box(cluster: Cluster, { x, y }: { x: number; y: number }): Markup {
  const { id, label, state, broken } = cluster;
  const shown = label.length > MAX_LABEL ? `…${label.slice(1 - MAX_LABEL)}` : label;
  return html`<a href="#${id}" class="${state}${broken ? " broken" : ""}"><title>${label}: ${caption(cluster)}</title>
<g transform="translate(${x - BOX.width / 2} ${y - BOX.height / 2})"><rect width="${BOX.width}" height="${BOX.height}" rx="6"/>
<text x="10" y="19">${shown}</text><text x="10" y="36" class="caption">${caption(cluster)}</text></g></a>`;
}

export function routingGraph(clusters: Cluster[]): Markup {
  const graph = new Graph().setGraph({ rankdir: "LR", nodesep: 10, ranksep: 50, marginx: 4, marginy: 4 });
  const idOf = new Map(clusters.flatMap(({ id, docs }) => docs.map(({ path }) => [path, id] as const)));
  for (const { id } of clusters) graph.setNode(id, { ...BOX });
  for (const { id, docs } of clusters) {
    for (const source of docs.map(({ from }) => idOf.get(from ?? "")))
      if (source && source !== id) graph.setEdge(source, id, {});
  }
  layout(graph);
  const edges = graph.edges().map(({ v, w }: { v: string; w: string }) => {
    const [from, to] = [graph.node(v), graph.node(w)];
    const side = to.x > from.x ? 1 : -1;
    const [start, end] = [from.x + (side * BOX.width) / 2, to.x - (side * BOX.width) / 2];
    const middle = (start + end) / 2;
    return html`<path d="M${start} ${from.y}C${middle} ${from.y} ${middle} ${to.y} ${end} ${to.y}"/>`;
  });
  const { width, height } = graph.graph();
  return html`<svg width="${width}" height="${height}" role="group" aria-label="Routes from the hot path">
${edges}${clusters.map((cluster) => box(cluster, graph.node(cluster.id)))}</svg>`;
}
