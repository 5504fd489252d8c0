const { readFileSync } = require("node:fs");

const numbers = readFileSync(0, "utf8").split(/\s+/).filter(Boolean).map(Number);
console.log(numbers.length > 0 ? Math.max(...numbers) : "none");
