"""The check of the embedding model."""

from adapters.embeddings import embedder_for
from adapters.models.names import ModelName
from adapters.models.ollama.service import OllamaService
from bots.doctor.checking import Report
from bots.settings import Settings
from core.findings import Finding, Verdict
from core.model.port import ModelFailure
from core.texts import Phrase


async def examine_embeddings(settings: Settings, ollama: OllamaService, report: Report) -> None:
    name = settings.embeddings
    embedder = embedder_for(name, settings.home, ollama, lambda _: None, threads=1)
    if embedder is None:
        report(Finding(Verdict.FINE, Phrase("doctor-embeddings-off")))
        return
    try:
        # Opening one that is absent would download it.
        if not (await _in_ollama(name, ollama) if name.lower().startswith("ollama:") else embedder.at_hand):
            what = Phrase("doctor-embeddings-absent", name=name)
            report(Finding(Verdict.WARNING, what, Phrase("doctor-fix-embeddings-absent")))
            return
        await embedder.open()
        vectors = await embedder.embed(["When is the rent due?"], questions=True)
        if len(vectors) != 1 or not any(vectors[0]):
            raise ModelFailure("model-garbled")
    except ModelFailure as failure:
        report(Finding(Verdict.FAILURE, failure.phrase, Phrase("doctor-fix-embeddings")))
    else:
        report(Finding(Verdict.FINE, Phrase("doctor-embeddings", name=name)))


async def _in_ollama(name: str, ollama: OllamaService) -> bool:
    tag = ModelName.parse(name).tag
    return await ollama.exists() and await (await ollama.connect(tag)).facts(tag) is not None
