/** Decoding with one key, a letter at a time from the commonest. */
import { readable } from "../../js/drawing.js";
import { Sheet } from "./sheet.js";

export default class CipherScene {
  constructor(player) {
    this.sheet = new Sheet(player.querySelector(".cipher-text"));
  }

  duration() {
    return 900;
  }

  draw({ ciphertext }, { text, cipher, decoded }) {
    const blanked = text.replace(/[a-z]/gi, (letter, place) =>
      decoded.includes(ciphertext[place].toLowerCase()) ? letter : "·",
    );
    this.sheet.show(ciphertext, blanked, (letter) =>
      letter === cipher ? "lit" : decoded.includes(letter) ? "" : "unread",
    );
  }

  describe({ total, caution }, { cipher, plain, count, decoded, sum }) {
    if (!cipher) return `The genes are a key, which says what each scrambled letter stands for. ${caution}`;
    const swap = `The key reads “${cipher}” as “${plain}”, in ${count === 1 ? "1 place" : `${readable(count)} places`}.`;
    if (decoded.length < total - 1)
      return `${swap} The four-letter groups that can be read so far add up to ${readable(sum)}.`;
    return `${swap} That was the last letter, and the score is ${readable(sum)}. ${caution}`;
  }
}
