// The gallery in which a genre is chosen.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Catalogue } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { Thumbnail } from "../parts";

function plain(text: string): string {
  return text.toLowerCase().replace(/[^a-z0-9]/g, "");
}

export function Genres(props: {
  catalogue: Catalogue;
  genre: string;
  onChange: (genre: string) => void;
}): JSX.Element {
  const { catalogue, genre, onChange } = props;
  const [search, setSearch] = useState("");
  const svgs = useAnswer(["examples"]).value ?? [];
  const all = catalogue.genres.map(([name, title, rules], at) => ({
    name,
    title,
    rules,
    svg: svgs[at],
  }));
  const matching = (search: string): typeof all => {
    const has = (text: string): boolean => plain(text).includes(plain(search));
    const named = all.filter(({ name, title }) => has(name) || has(title));
    return named.length > 0 ? named : all.filter(({ rules }) => has(rules));
  };
  const [found, chosen] = [matching(search), all.find(({ name }) => name === genre)];
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const show = (): void =>
      list.current?.querySelector(":checked")?.parentElement?.scrollIntoView({ block: "nearest" });
    // The dialog opens after its contents have been made.
    requestAnimationFrame(show);
  }, []);

  return (
    <>
      <input
        type="search"
        aria-label="Search the genres"
        placeholder="Search names and rules"
        autocomplete="off"
        value={search}
        onInput={({ currentTarget: { value } }) => {
          setSearch(value);
          const found = matching(value);
          const best = found.find(({ title }) => plain(title) === plain(value)) ?? found[0];
          if (best && value) onChange(best.name);
        }}
      />
      <div class="genres" role="radiogroup" aria-label="Genre" ref={list}>
        {found.map(({ name, title, svg }) => (
          <label key={name}>
            <input
              type="radio"
              name="genre"
              value={name}
              checked={name === genre}
              onChange={() => onChange(name)}
            />
            <Thumbnail svg={svg} />
            {title}
          </label>
        ))}
        {found.length === 0 && <p class="aside">No genre has that in its name or its rules.</p>}
      </div>
      <p class="aside rules">
        <b>{chosen?.title}.</b> {chosen?.rules}
      </p>
    </>
  );
}
