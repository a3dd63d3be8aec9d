// A subject in JavaScript (Node.js 16): exactperc test --command "node perceptron.js"
const input = require("fs").readFileSync(0, "utf8").trim().split("\n");
const [[, features, epochs], ...rows] = input.map((line) => line.split(" ").map(Number));

const w = new Array(features).fill(0);
let b = 0;
for (let epoch = 0; epoch < epochs; epoch++) {
  for (const row of rows) {
    const y = row[features];
    const score = w.reduce((sum, weight, j) => sum + weight * row[j], b);
    if (y * score <= 0) {
      w.forEach((_, j) => (w[j] += y * row[j]));
      b += y;
      console.log(...w, b); // optional: shows each update
    }
  }
}
console.log(...w, b); // the last line is the result
