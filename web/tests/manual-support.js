import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { repository } from "./support/build.js";

const docs = readdirSync(join(repository, "docs")).filter((name) => name.endsWith(".md"));
const pages = ["README.md", "tools/internal/dist/readme.md.tmpl", ...docs.map((name) => `docs/${name}`)];

/** The manual's fenced blocks in a language, as `{place, text}`. There must be one. */
export function blocks(language) {
  const fenced = new RegExp(`^ *(\`\`\`|~~~)${language}\\n(.*?)^ *\\1`, "gms");
  const found = pages.flatMap((page) => {
    const markdown = readFileSync(join(repository, page), "utf8");
    const lineOf = (match) => markdown.slice(0, match.index).split("\n").length;
    return [...markdown.matchAll(fenced)].map((match) => ({ place: `${page}:${lineOf(match)}`, text: match[2] }));
  });
  if (!found.length) throw new Error(`The manual has no ${language}.`);
  return found;
}
