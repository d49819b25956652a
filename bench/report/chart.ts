import { scaleLog } from 'd3-scale';
import { escapeText } from 'entities';
import type { Finding } from '../harness/scenario.js';
import { isMet, marginOf } from './findings.js';

const WIDTH = 800;
const PADDING = 16;
const TOP = 60;
const ROW = 24;
const BAR = 14;
const PLOT = [400, 750] as const;
const TICKS = new Map([
  [1 / 4, '4× short'],
  [1 / 2, '2×'],
  [1, 'target'],
  [2, '2×'],
  [4, '4× ahead'],
]);

// It brings its own background, since a page's theme need not be the system's.
const STYLE = `
  svg { color: #1f2328; font: 13px system-ui, sans-serif }
  text { fill: currentColor; dominant-baseline: middle }
  line { stroke: currentColor }
  .paper { fill: #fff } .met { fill: #2b7bd6 } .missed { fill: #d9730d }
  @media (prefers-color-scheme: dark) { svg { color: #e6edf3 } .paper { fill: #0d1117 } }
`;

/** One bar for each finding, from its target to what was reached, on a logarithmic scale. The table has the figures. */
export function chartOf(findings: Finding[]): string {
  const margins = [...TICKS.keys()];
  const x = scaleLog()
    .domain([Math.min(...margins), Math.max(...margins)])
    .rangeRound(PLOT)
    .clamp(true);
  const bottom = TOP + findings.length * ROW;
  const height = bottom + PADDING;
  const grid = [...TICKS].flatMap(([margin, label]) => [
    `<line x1="${x(margin)}" x2="${x(margin)}" y1="${TOP}" y2="${bottom}" opacity="${margin === 1 ? 1 : 0.15}"/>`,
    `<text x="${x(margin)}" y="${TOP - 12}" text-anchor="middle">${label}</text>`,
  ]);
  const rows = findings.flatMap((finding, row) => {
    const y = TOP + (row + 0.5) * ROW;
    const end = x(marginOf(finding));
    const [left, width] = [Math.min(end, x(1)), Math.max(2, Math.abs(end - x(1)))];
    return [
      `<text x="${PADDING}" y="${y}">${escapeText(finding.work)}</text>`,
      `<rect class="${isMet(finding) ? 'met' : 'missed'}" x="${left}" y="${y - BAR / 2}" width="${width}" height="${BAR}"/>`,
    ];
  });
  const title = `${findings.filter(isMet).length} of ${findings.length} targets met`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" role="img">`,
    `<title>${title}</title>`,
    `<style>${STYLE}</style>`,
    `<rect class="paper" width="${WIDTH}" height="${height}" rx="6"/>`,
    `<text x="${PADDING}" y="24" font-size="16" font-weight="600">${title}</text>`,
    ...grid,
    ...rows,
    '</svg>\n',
  ].join('\n');
}
