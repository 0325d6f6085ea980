import { useMutation } from "@tanstack/react-query";
import { Stethoscope } from "lucide-react";
import type { ReactNode } from "react";
import { request } from "@/components/data/request";
import { Button } from "@/components/ui/Button";
import { CopyButton } from "@/components/ui/CopyButton";
import { ErrorNotice } from "@/components/ui/Notice";
import { SectionHeading } from "@/components/ui/SectionHeading";
import { DoctorReport } from "./DoctorReport";

/** On request, as it reads every store. */
export function DoctorSettings(): ReactNode {
  const doctor = useMutation({ mutationFn: () => request<{ text: string }>("/doctor") });
  return (
    <section aria-label="Doctor" className="space-y-3">
      <SectionHeading
        title="Doctor"
        about="What was found where, and what was skipped. It names no project, note or path, so it can go into a bug report."
      >
        <div className="flex flex-wrap gap-2">
          {doctor.data && <CopyButton text={doctor.data.text}>Copy report</CopyButton>}
          <Button icon={Stethoscope} disabled={doctor.isPending} onClick={() => doctor.mutate()}>
            Run doctor
          </Button>
        </div>
      </SectionHeading>
      {doctor.data && <DoctorReport text={doctor.data.text} />}
      <ErrorNotice error={doctor.error} />
    </section>
  );
}
