// A form that only its button saves (data-ask-to-leave) has the browser ask before what was typed is left behind.
let typed = false;

const guarded = (form) => form?.matches("[data-ask-to-leave]");

addEventListener("input", ({ target }) => (typed ||= guarded(target.form)));
document.addEventListener("umf:form-saved", () => (typed = false));
addEventListener("beforeunload", (event) => typed && event.preventDefault());
