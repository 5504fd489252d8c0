const [form] = document.forms;
// An LMS takes each answer once, so there is nothing to press a second time.
form.hidden = true;
form.submit();
