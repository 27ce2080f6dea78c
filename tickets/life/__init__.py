"""A ticket after the draft. The admin, the API and chat all call these functions."""
