/** The process page: feeds the charts and the player from the news that each htmx update carries. */
import "./player.js";
import { readable } from "./drawing.js";
import { showScores } from "./score-chart.js";

// Early on the best strategy changes every moment, and a trial that restarts that often shows nothing.
const SHORTEST_SHOWING_MS = 4000;
const STILL_FRAME = 40; // a player that stands still would show nothing at frame 0
const MAX_POINTS = 4000;

const player = document.querySelector("#live lab-player");
const front = document.getElementById("front");
const withUnseen = document.getElementById("score-chart").dataset.lines.includes("unseen");
let history;
let marks;
let shown = { strategy: "", at: -Infinity };
let timer;

function showBest({ strategy, generation }, atOnce) {
  const text = JSON.stringify(strategy);
  clearTimeout(timer);
  if (text === shown.strategy) return;
  const open = () => {
    shown = { strategy: text, at: performance.now() };
    player.open(text, player.dataset.seed, player.playing ? 0 : STILL_FRAME);
    document.getElementById("playing").textContent = `from generation ${generation}`;
  };
  timer = setTimeout(open, atOnce ? 0 : Math.max(0, shown.at + SHORTEST_SHOWING_MS - performance.now()));
}

/** In words, since the rules last changed: scores from before then don't compare. */
function showMean(generations, means, { first: since, maximises }) {
  const first = means.findIndex((mean, at) => mean !== null && generations[at] >= since);
  const latest = means.findLastIndex((mean) => mean !== null);
  const sentence = document.getElementById("mean-so-far");
  sentence.hidden = first < 0 || first === latest;
  if (sentence.hidden) return;
  sentence.querySelector("[data-since]").textContent = readable(generations[first]);
  sentence.querySelector("[data-first]").textContent = readable(means[first]);
  sentence.querySelector("[data-latest]").textContent = readable(means[latest]);
  sentence.querySelector("[data-lower]").hidden = maximises;
}

function read(element) {
  const news = JSON.parse(element.dataset.news);
  marks = news.marks ?? marks;
  history = news.after < 0 ? news.history : history.map((column, which) => column.concat(news.history[which]));
  if (history[0].length > MAX_POINTS)
    history = history.map((column) => column.filter((_, at) => (column.length - at) % 2));
  const [generations, best, mean, diversity, hypervolume, unseen] = history;
  for (const chart of document.querySelectorAll(".process-grid lab-chart")) chart.dataset.until = news.until;
  const { periods } = news;
  const firstRules = periods.length > 1 ? [{ x: 0, label: periods[0].rules }] : [];
  const scores = withUnseen ? [best, mean, unseen] : [best, mean];
  showScores([generations, ...scores], [...firstRules, ...marks], Array(scores.length).fill(periods));
  showMean(generations, mean, periods.at(-1));
  front.hidden = hypervolume.every((each) => each === null);
  if (!front.hidden) {
    const breaks = periods.slice(1).map(({ first }) => first);
    import("./process-front.js").then(({ showFronts }) => showFronts(generations, hypervolume, breaks, news.after < 0));
  }
  document.getElementById("diversity-chart").show([generations, diversity]);
  for (const link of document.querySelectorAll("#best-links a")) link.search = news.best?.query ?? "";
  if (news.best && player) showBest(news.best, news.status !== "running");
}

read(document.getElementById("news"));
document.addEventListener("htmx:afterSwap", ({ target }) => target.id === "news" && read(target));
