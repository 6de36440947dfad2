/** Refuses an oversized file before it is uploaded, and says that a long one takes a while. */

const input = document.getElementById("file");
const most = input.dataset.mostMegabytes;

input.addEventListener("change", () => {
  input.setCustomValidity(
    input.files[0]?.size > most * 1e6 ? `This file is larger than the ${most} MB that can be imported.` : "",
  );
  input.reportValidity();
});

input.form.addEventListener("submit", () => {
  document.getElementById("importing").textContent = "Checking every generation…";
});
