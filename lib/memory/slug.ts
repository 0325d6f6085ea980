const LONGEST_SLUG = 200;

/** The name of the folder in which Claude Code keeps a project's transcripts and memory. Slugs can collide. */
export function slugOf(realPath: string): string {
  const slug = realPath.replace(/[^A-Za-z0-9]/g, "-");
  if (slug.length <= LONGEST_SLUG) return slug;
  let hash = 0;
  for (let at = 0; at < realPath.length; at++) hash = (Math.imul(31, hash) + realPath.charCodeAt(at)) | 0;
  return `${slug.slice(0, LONGEST_SLUG)}-${Math.abs(hash).toString(36)}`;
}
