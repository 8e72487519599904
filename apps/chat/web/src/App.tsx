import { useChat } from '@ai-sdk/react';
import { IconMessagePlus } from '@tabler/icons-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Composer } from './Composer';
import { newConversation } from './conversation';
import logo from './logo.svg';
import { firstLanguage, rememberLanguage, TEXTS } from './texts';
import { Transcript } from './Transcript';

export function App(): ReactNode {
  const [language, setLanguage] = useState(firstLanguage);
  const [conversation, setConversation] = useState(newConversation);
  const { messages, status, error, sendMessage, regenerate, stop } = useChat({ chat: conversation });
  const t = TEXTS[language];
  const other = language === 'ja' ? 'en' : 'ja';
  const isBusy = status === 'submitted' || status === 'streaming';

  useEffect(() => {
    document.documentElement.lang = language;
  }, [language]);

  function switchLanguage(): void {
    rememberLanguage(other);
    setLanguage(other);
  }

  function startOver(): void {
    void stop();
    setConversation(newConversation());
  }

  return (
    <>
      <header>
        <h1>
          <img src={logo} alt="" width={24} height={24} />
          PXChat
        </h1>
        <button type="button" className="quiet" lang={other} onClick={switchLanguage}>
          {t.otherLanguage}
        </button>
        <button type="button" className="outlined" onClick={startOver} disabled={messages.length === 0}>
          <IconMessagePlus size={17} aria-hidden />
          {t.newChat}
        </button>
      </header>
      <main data-empty={messages.length === 0 || undefined}>
        {messages.length === 0 ? (
          <div className="welcome">
            <h2>{t.greeting}</h2>
            <p>{t.lead}</p>
          </div>
        ) : (
          <Transcript t={t} messages={messages} isBusy={isBusy} error={error} onRetry={() => void regenerate()} />
        )}
        <Composer
          key={conversation.id}
          t={t}
          isBusy={isBusy}
          onSend={(text) => void sendMessage({ text })}
          onStop={() => void stop()}
        />
      </main>
    </>
  );
}
