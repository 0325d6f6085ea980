import { useMutation, useQueryClient } from "@tanstack/react-query";
import { FolderPlus } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useId, useState } from "react";
import { reviewHref } from "@/components/data/links";
import { request } from "@/components/data/request";
import { Button } from "@/components/ui/Button";
import { Dialog } from "@/components/ui/Dialog";
import { ErrorNotice } from "@/components/ui/Notice";
import type { Store } from "@/lib/contract";

function AddFolderDialog({ onClose }: { onClose: () => void }): ReactNode {
  const router = useRouter();
  const client = useQueryClient();
  const form = useId();
  const add = useMutation({
    mutationFn: (fields: FormData) =>
      request<Store>("/stores", "POST", { memoryDir: fields.get("memory"), projectDir: fields.get("project") || null }),
    onSuccess: ({ id }) => {
      client.invalidateQueries();
      router.push(reviewHref(id));
    },
  });
  return (
    <Dialog
      title="Add a folder"
      onClose={onClose}
      footer={
        <Button look="primary" type="submit" form={form} isBusy={add.isPending}>
          Add folder
        </Button>
      }
    >
      <form
        id={form}
        className="space-y-4"
        onSubmit={(event) => {
          event.preventDefault();
          add.mutate(new FormData(event.currentTarget));
        }}
      >
        <label className="grid gap-1.5">
          <span className="font-medium">Folder of notes</span>
          <input name="memory" required placeholder="~/notes/memory" className="field font-mono" />
        </label>
        <label className="grid gap-1.5">
          <span className="font-medium">
            Project folder <span className="font-normal text-faint">(optional)</span>
          </span>
          <input name="project" placeholder="~/code/my-app" className="field font-mono" />
          <span className="text-faint text-xs">The notes are held against this project's conversations.</span>
        </label>
        <ErrorNotice error={add.error} />
      </form>
    </Dialog>
  );
}

export function AddFolderButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={FolderPlus} onClick={() => setOpen(true)}>
        Add a folder
      </Button>
      {isOpen && <AddFolderDialog onClose={() => setOpen(false)} />}
    </>
  );
}
