// Copy and Share, for a club's link.
import { offerSharing } from "./share.js";

offerSharing();
