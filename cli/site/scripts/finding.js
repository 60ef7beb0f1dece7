// Finding words in a text, by the rules of projections/basics/search.py.
const searchFor = (() => {
  const IGNORED = /[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0640\u064b-\u065f\u0670\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f]/gu;
  const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ħ: "h", ı: "i", æ: "ae", œ: "oe", ß: "ss", ς: "σ", "’": "'", "‘": "'", "ʼ": "'" };
  const UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u3005-\u30ff\u3400-\u9fff\u{20000}-\u{3ffff}";
  const IN_A_WORD = `(?![${UNSPACED}])[\\p{L}\\p{N}\u0900-\u0963\u0966-\u0dff]`;

  const plain = (text) => text.normalize("NFKD").toLowerCase().replace(IGNORED, "").replace(/[^\0-~]/gu, (each) => PLAIN_LETTERS[each] ?? each);

  const pattern = (word) => {
    const start = new RegExp(`^${IN_A_WORD}`, "u").test(word) ? `(?<!${IN_A_WORD})` : "";
    const wholeNumber = /^\d/.test(word) ? "(?<!\\d,)" : "";
    const letters = word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/(?<=\d),?(?=\d)/g, ",?");
    return new RegExp(`${start}${wholeNumber}${letters}(?![\u3099\u309a])`, "gu");
  };

  return (words) => {
    const patterns = (plain(words).match(/[^\s"“”]+/g) ?? []).map(pattern);
    return {
      isEmpty: !patterns.length,
      finds(texts) {
        const text = plain(texts.join("\n"));
        return patterns.every((each) => text.search(each) >= 0);
      },
      // The text in pieces, of which every second one is a hit.
      split(text) {
        const characters = [...text], letters = characters.map(plain);
        const origins = [...letters.flatMap((each, index) => Array(each.length).fill(index)), characters.length];
        const isHit = characters.map(() => false);
        for (const { 0: found, index } of patterns.flatMap((each) => [...letters.join("").matchAll(each)])) {
          const end = index + found.length;
          isHit.fill(true, origins[index], Math.max(origins[end], origins[end - 1] + 1));
        }
        const pieces = [""];
        characters.forEach((character, index) => {
          if (isHit[index] !== (pieces.length % 2 === 0)) pieces.push("");
          pieces[pieces.length - 1] += character;
        });
        return pieces;
      },
    };
  };
})();
