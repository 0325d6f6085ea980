/** The build keeps this file apart: the main script runs from cached bytecode, and so cannot import by itself. */
export function importModule<Module>(specifier: string): Promise<Module> {
  return import(specifier);
}
