declare const FILES: string[];
declare const DIGEST: string;
