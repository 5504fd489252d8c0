// Wrong on purpose: it never answers with less than 0.
const { readFileSync } = require("node:fs");

const numbers = readFileSync(0, "utf8").split(/\s+/).filter(Boolean).map(Number);
console.log(numbers.length > 0 ? Math.max(0, ...numbers) : "none");
