// A player's devices: adding one by a link or its QR code, listing them and ending one.

import { get, send } from "../client/api.js";
import { endDevice, me, newDeviceLink, useDeviceLink } from "../client/identity.js";
import { canRemember } from "../client/saved.js";
import { button, icon } from "../kit/controls.js";
import { confirmThen, guarded, openDialog, toast } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { dateOf, say } from "../kit/words.js";
import { linkField } from "../table/links.js";

const ADD = say("Add a device", "Ajouter un appareil");
const LOOPBACK = /^(127\.|\[::1\]$|(.+\.)?localhost$)/;

export function addDeviceButton(closed) {
  return button([icon("plus"), ADD], () => openDeviceLink(closed));
}

const openDeviceLink = guarded(async (closed) => {
  const path = await newDeviceLink();
  const request = { method: "POST", body: location.origin + path, token: me().token };
  const { rows } = await (await send("/qr-code", request)).json();
  const dialog = openDialog(ADD, () =>
    h(
      "div.share",
      qrCode(rows),
      linkField(say("Scan the code, or open this link there", "Scannez le code, ou ouvrez-y ce lien"), path),
      h(
        "p",
        say(
          "It works once. Keep it to yourself: whoever uses it plays as you, in all your games.",
          "Il ne sert qu’une fois. Gardez-le pour vous : qui l’utilise joue pour vous, dans toutes vos parties.",
        ),
      ),
      LOOPBACK.test(location.hostname) &&
        h(
          "p",
          say(
            "This address works only on this computer. A phone needs the server’s address on the network.",
            "Cette adresse ne vaut que sur cet ordinateur. Un téléphone a besoin de celle du serveur sur le réseau.",
          ),
        ),
    ),
  );
  await dialog.closed;
  await closed?.();
});

/** `rows` are strings in which 1 is a dark square. */
function qrCode(rows) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const props = {
    viewBox: `0 0 ${rows.length} ${rows.length}`,
    role: "img",
    "aria-label": say("QR code", "Code QR"),
  };
  return h("svg.qr-code", props, h("path", { d: squares.join("") }));
}

/** A link from someone else must not change who this browser is unseen, so it asks first. */
export const offerDeviceLink = guarded(async (id, token) => {
  const player = await get(`/v1/players/${encodeURIComponent(id)}`, { token }).catch((problem) => {
    if (problem.passing) throw problem;
    throw new Error(say("This link has been used or ended.", "Ce lien a déjà servi, ou a été annulé."));
  });
  const { label } = player;
  if (me()?.id === player.id) {
    return toast(say(`You already play as ${label} here.`, `Vous êtes déjà ${label} sur cet appareil.`));
  }
  if (!canRemember()) {
    return toast(
      say("This browser keeps nothing for this site.", "Ce navigateur ne garde rien pour ce site."),
    );
  }
  const agree = guarded(async () => {
    await useDeviceLink(player, token);
    location.reload();
  });
  const replaces =
    me() &&
    say(
      `This device then stops being ${me().name}, whose ratings do not carry over. The games opened here stay.`,
      `Cet appareil ne sera plus ${me().name}, dont les cotes ne suivent pas. Les parties ouvertes ici restent.`,
    );
  const question = say(`Play as ${label} on this device?`, `Devenir ${label} sur cet appareil ?`);
  confirmThen(question, say("Continue", "Continuer"), agree, replaces);
});

const end = guarded(async (device, changed) => {
  await endDevice(device);
  if (device.current) location.assign("/");
  else await changed();
});

export function deviceList(devices, changed) {
  const label = say("Sign out", "Déconnecter");
  const warning =
    devices.length === 1 &&
    say(
      "It is your only device, so you would lose your games and ratings.",
      "C’est votre seul appareil : vous perdriez vos parties et vos cotes.",
    );
  const row = (device) => {
    const name = device.name ?? say("First device", "Premier appareil");
    const question = say(`Sign out “${name}”?`, `Déconnecter « ${name} » ?`);
    const notes = [device.current && say("This device", "Cet appareil"), dateOf(device.created_at)];
    return h(
      "li",
      { key: device.id },
      h("span", h("strong", h("bdi", name)), h("small.facts", notes.filter(Boolean).join(" · "))),
      button(label, () => confirmThen(question, label, () => end(device, changed), warning)),
    );
  };
  const title = say("Devices", "Appareils");
  return h(
    "section.panel.devices",
    { "aria-label": title },
    h("h2", title),
    h("ul", devices.map(row)),
    addDeviceButton(changed),
  );
}
