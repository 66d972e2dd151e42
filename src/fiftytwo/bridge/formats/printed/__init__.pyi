from . import html as html, pdf as pdf, text as text
