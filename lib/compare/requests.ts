import { z } from "zod";

const point = z.string().min(1).max(100);

export const compareRequest = z.union([z.object({ dir: z.string().trim().min(1) }), z.object({ point })]);
export const pointsQuery = z.object({ from: point, to: point });
export const hostedRequest = z.object({ id: z.string().trim().min(1).max(200) });
