// Every page works without this script.

// A page that the browser keeps for its Back button is blank, and asks the server who may see it.
const askAgain = () => location.replace(location.pathname);
addEventListener("pagehide", () => { document.body.hidden = true; });
addEventListener("pageshow", event => { if (event.persisted) askAgain(); });

// So does a participant's page in another tab, when someone else starts.
const tabs = new BroadcastChannel("saucerhunt-study");
if (document.querySelector("[name=nonce], #full")) {
  tabs.postMessage("nobody is signed in");
} else if (/\/p\/\w+\/[^/]*$/.test(location.pathname)) {
  tabs.onmessage = askAgain;
}

// A form's unsent answers stay in this tab's storage, until it shows another step or another person's page.
const draftKey = "saucerhunt-study-draft-v1";
const form = document.getElementById("questions");
if (form) {
  const page = `${location.pathname} ${form.elements.step.value}`;
  const draft = JSON.parse(sessionStorage.getItem(draftKey));
  if (draft?.page === page) {
    for (const [name, value] of draft.answers) form.elements[name].value = value;
  } else {
    sessionStorage.removeItem(draftKey);
  }
  form.addEventListener("input", () => sessionStorage.setItem(draftKey, JSON.stringify({ page, answers: [...new FormData(form)] })));
} else if (!document.body.hasAttribute("data-keeps-draft")) {
  sessionStorage.removeItem(draftKey);
}
