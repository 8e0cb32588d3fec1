// Each engine's `bridge.js` declares these, and only our isolated world has them.

/** Only one message at a time may await an answer. */
declare function postToApp(json: string, awaitsAnswer: boolean): Promise<string | undefined>;
/** A child frame calls it before its PDF is parsed. It gives the file once it has all come. */
declare function framedPdfBody(): Promise<ArrayBuffer>;
/** The engine counts a range's offsets in a text from the end of its `::first-letter`. */
declare const SKIPS_FIRST_LETTER: boolean;
