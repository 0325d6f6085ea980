const LONGEST_SLUG = 200;

/** The name of the folder in which Claude Code keeps a project's transcripts and memory. Slugs can collide. */
export function slugOf(realPath: string): string {
  const slug = realPath.replace(/[^A-Za-z0-9]/g, "-");
  if (slug.length <= LONGEST_SLUG) return slug;
  let hash = 0;
  for (let at = 0; at < realPath.length; at++) hash = (Math.imul(31, hash) + realPath.charCodeAt(at)) | 0;
  return `${slug.slice(0, LONGEST_SLUG)}-${Math.abs(hash).toString(36)}`;
}

/** Whether a slug is that of a path. Windows gives a drive's letter in either case: editors in lower, shells in upper. */
export function isSlugOf(slug: string, path: string): boolean {
  const drives = /^[A-Za-z]:/.test(path)
    ? [path.charAt(0).toUpperCase(), path.charAt(0).toLowerCase()]
    : [path.charAt(0)];
  return drives.some((drive) => slugOf(drive + path.slice(1)) === slug);
}
