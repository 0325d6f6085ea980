import type { Metadata } from "next";
import type { ReactNode } from "react";
import { NotesScreen } from "@/components/notes/NotesScreen";

export const metadata: Metadata = { title: "Notes" };

export default function NotesPage(): ReactNode {
  return <NotesScreen />;
}
