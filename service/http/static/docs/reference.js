// Starts Swagger UI on this server's description of itself.

window.SwaggerUIBundle({
  url: "/openapi.yaml",
  dom_id: "#reference",
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
  // By default it would send the description's address to a validator on another host.
  validatorUrl: null,
});
