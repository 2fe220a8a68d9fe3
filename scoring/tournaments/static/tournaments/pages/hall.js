import { follow } from "./regions.js";

follow(() => {});
