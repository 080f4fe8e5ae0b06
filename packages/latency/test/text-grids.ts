const tier = (number: number, name: string, marks: string[]) => `    item [${number}]:
        class = "IntervalTier"
        name = "${name}"
        xmin = 0
        xmax = 1
        intervals: size = 3
${marks.map((mark, i) => `        intervals [${i + 1}]:\n  xmin = ${[0, 0.25, 0.5][i]}\n  xmax = ${[0.25, 0.5, 1][i]}\n  text = "${mark}"\n`).join("")}`;

/** Praat's long format, with two words that end at 500 and 1000 ms. */
export const LONG_TEXT_GRID = `File type = "ooTextFile"
Object class = "TextGrid"

xmin = 0
xmax = 1
tiers? <exists>
size = 2
item []:
${tier(1, "phones", ["", "t", "s"])}${tier(2, "words", ["", "5", 'say ""no""'])}`;
