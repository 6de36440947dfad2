/** Lays several histories over each other. Each is four columns: generation, best, mean and diversity. */
import uPlot from "../../vendor/uplot/uPlot.esm.js";
import "../chart.js";

const { histories, marks } = document.getElementById("overlay").dataset;
const measure = document.getElementById("measure");
const overlay = (column) => uPlot.join(JSON.parse(histories).map((history) => [history[0], history[column]]));
const showScores = () => document.getElementById("score-chart").show(overlay(measure.value), JSON.parse(marks));

measure.addEventListener("change", showScores);
showScores();
document.getElementById("diversity-chart").show(overlay(3));
