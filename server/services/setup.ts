import type { SetupServices } from "@/lib/api/setup";
import { surveyOf } from "@/lib/memory/survey";
import { readSettings, updateSettings } from "../settings";
import { readStore } from "../stores/read";
import { storeOfFolder } from "../stores/target";
import type { Workspace } from "../workspace";

export function createSetupServices(workspace: Workspace, onChange: () => void): SetupServices {
  return {
    survey: ({ memoryDir, ...setup }) => {
      const store = storeOfFolder(workspace, memoryDir, null);
      return surveyOf(readStore({ ...store, setup }).memory);
    },
    saveSetup: (setup) => {
      const { memoryDir } = storeOfFolder(workspace, setup.memoryDir, null);
      const others = readSettings(workspace).setups.filter((other) => other.memoryDir !== memoryDir);
      updateSettings(workspace, { setups: [...others, { ...setup, memoryDir }] });
      onChange();
    },
  };
}
