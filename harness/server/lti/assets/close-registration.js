// The origin of the administrator's page is not known, and the message holds no secret.
(window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
