account-nonsense = { $host } отвечает не по протоколу { $protocol }. Проверьте адрес.
account-refused = { $host } ответил отказом: { $said }
account-unsure = { $cause } Возможно, действие всё же выполнено: проверьте, прежде чем повторять.

connector-no-part = Такой части нет. Всего частей в тексте: { $count }.
