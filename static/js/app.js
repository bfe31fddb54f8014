import "./requests.js";
import "./autosave.js";
import "./live.js";
import "./place.js";
import "./controls.js";
import "./choosing.js";
import "./search.js";
import "./pause.js";
