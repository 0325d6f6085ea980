import { LogOut } from "lucide-react";
import type { ReactNode } from "react";
import { request } from "@/components/data/request";
import { useOverviewMutation } from "@/components/data/routine";
import { Button } from "@/components/ui/Button";
import { ErrorNotice } from "@/components/ui/Notice";
import { useActions } from "@/components/ui/useActions";

export function LeaveDemoButton(): ReactNode {
  const leave = useOverviewMutation<void>(() => request("/demo", "DELETE"));
  useActions([{ label: "Leave the demo", icon: LogOut, run: () => leave.mutate() }]);
  return (
    <>
      <Button look="quiet" icon={LogOut} isBusy={leave.isPending} onClick={() => leave.mutate()}>
        Leave the demo
      </Button>
      <ErrorNotice error={leave.error} />
    </>
  );
}
