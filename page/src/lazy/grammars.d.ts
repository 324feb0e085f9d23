/** The grammars that the languages name, which build.mjs gathers. */
declare module "grammars" {
  const grammars: Record<string, import("lowlight").LanguageFn>;
  export default grammars;
}
