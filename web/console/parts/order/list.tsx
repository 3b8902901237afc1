import { useState } from "preact/hooks";
import { withQuery } from "../../lib/api.ts";
import { usePages } from "../../lib/data.ts";
import { language, t } from "../../words/index.ts";
import { Search } from "../form.tsx";
import { List } from "../states.tsx";
import { OrderCard } from "./card.tsx";
import type { StaffOrder } from "./types.ts";
import "../../styles/orders.css";

const ORDERS_PER_PAGE = 10;

interface Props {
  customer: string;
  conversation?: string;
  isLong: boolean;
}

export function OrderList({ customer, conversation, isLong }: Props) {
  const [search, setSearch] = useState("");
  const query = { search, locale: language, limit: ORDERS_PER_PAGE };
  const orders = usePages<StaffOrder>(withQuery(`/customers/${encodeURIComponent(customer)}/orders`, query));
  return (
    <>
      {isLong && <Search label={t.orders.search} onSearch={setSearch} />}
      <List paged={orders} class="orders" empty={<p class="muted">{t.common.noMatch}</p>}>
        {(order) => <OrderCard order={order} conversation={conversation} />}
      </List>
    </>
  );
}
