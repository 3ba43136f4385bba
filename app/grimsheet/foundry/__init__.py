"""What all of Foundry VTT's systems share: documents, their HTML, and a place for what only Grimsheet knows."""
