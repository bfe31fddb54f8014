// Moves a private link's token from the address bar into the form. The history entry keeps it for a reload.
function takeToken() {
  if (location.hash) history.replaceState({ token: location.hash.slice(1) }, "", location.pathname);
  document.querySelector("[name=token]").value = history.state?.token ?? "";
}

addEventListener("hashchange", takeToken);
takeToken();
