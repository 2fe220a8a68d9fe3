// An installed site has no Back button, so a page that was reached from a console leads back to it.

import { one } from "./dom.js";

const [link, address] = [one("[data-back]"), sessionStorage.getItem("carrom.console")];
link.hidden = !address;
if (address) link.setAttribute("href", address);
