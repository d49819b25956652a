/** Makes a class. Each of its `cards` can `logIn`, which gives an online client. */
export async function giveClass({ guest }, teacher, name = '7B', pupils = ['Anna Rossi', 'Luca Neri']) {
  const { id } = await teacher.request('createClass', { class: name });
  const added = await teacher.request('addPupils', { class: id, pupils });
  const cards = added.pupils.map((card) => ({
    ...card,
    async logIn() {
      const client = await guest();
      return Object.assign(client, await client.request('cardLogin', { card: card.link }));
    },
  }));
  const { code, link } = await teacher.request('class', { class: id });
  return { id, cards, code, link };
}

/** The `reason` for which a request is refused. */
export const reasonOf = (request) =>
  request.then(
    () => 'accepted',
    (error) => error.reason,
  );
