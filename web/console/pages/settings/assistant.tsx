import { useAction } from "../../lib/action.ts";
import { api } from "../../lib/api.ts";
import { useDesk } from "../../lib/desk.ts";
import { Switch } from "../../parts/form.tsx";
import { Card } from "../../parts/layout.tsx";
import { Complaint } from "../../parts/states.tsx";
import { t } from "../../words/index.ts";

export function Model() {
  const { uses_model: usesModel, paused, over_budget: overBudget } = useDesk().overview;
  const action = useAction();
  const words = t.settings.model;
  const flip = () => action.run(() => api("PUT", "/model", { paused: !paused }));
  if (!usesModel && !paused && !overBudget) return <Card title={words.title} lead={words.none} />;
  return (
    <Card title={words.title} lead={words.lead}>
      <Switch on={paused !== null} onFlip={flip}>
        {words.pause}
      </Switch>
      <Complaint text={action.failure} />
    </Card>
  );
}
