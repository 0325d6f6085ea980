/** The bundler inlines these as strings. */
declare module "*.txt" {
  const text: string;
  export default text;
}
