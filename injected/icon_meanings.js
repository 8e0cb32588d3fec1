// What an icon without a name means, as far as its markup says. Other words of its classes are no names.

import { attribute, within } from "./safe_dom.js";

/** As in `fa-paperclip` or `icon-gear`. */
const ICON_CLASS = /^(?:fa|bi|mdi|ti|ri|la|pi|ion|ico|icon|glyphicon|octicon|lucide|ui-icon)[-_]([a-z][a-z-]{1,24})$/;
const STYLES =
  /^(solid|regular|light|thin|brands|duotone|fw|lg|sm|xs|spin|only|button|btn|wrap|wrapper|container|outline|fill)$/;
const MEANINGS = new Set(
  `account add archive attach attachment avatar back basket bell bin bookmark calendar camera cancel cart chat check clear
  clock close collapse comment compose copy cross decrease decrement delete dismiss done down download dropdown edit email
  expand export eye favorite favourite filter first flag folder forward fullscreen gear hamburger heart help hide home
  import increase increment info last left like link location lock login logout mail maximize menu minimize minus more mute
  next notification notifications open options pause pencil phone pin play plus prev previous print profile redo refresh
  reload remove reply reset retweet right save search send settings share show sort star stop submit sync toggle trash undo
  unlock up upload user view volume zoom`.split(/\s+/),
);

/** @param {Element} element */
export function iconMeaning(element) {
  const parts = [element, ...within(element, "i, svg, span, use").slice(0, 3)];
  const names = parts.flatMap((part) =>
    ["class", "id", "href"].flatMap((name) =>
      name === "href" && part === element ? [] : attribute(part, name).split(/[\s#]+/),
    ),
  );
  const words = names.flatMap((name) => {
    const stated = ICON_CLASS.exec(name)?.[1]
      ?.split("-")
      .filter((word) => word.length > 1 && !STYLES.test(word));
    return (
      stated ??
      name
        .split(/[_-]+|(?=[A-Z])/)
        .map((word) => word.toLowerCase())
        .filter((word) => MEANINGS.has(word))
    );
  });
  return [...new Set(words)].slice(-4).join(" ");
}
